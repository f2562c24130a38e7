// description = "The brightness of a colour, and changing it evenly to the eye."

// How much light a linear colour has.
float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }

// A colour's square roots, which are about even to the eye and cost less than the sRGB curve.
vec3 tones(vec4 color) { return sqrt(clamp(straight(color), 0.0, 1.0)); }

// The colour that has these tones and this alpha.
vec4 fromTones(vec3 c, float alpha) { return vec4(c * c, 1.0) * alpha; }

// Paint over what a picture covers.
vec4 tinted(vec4 color, vec4 paint) {
    return fromTones(mix(tones(color), tones(paint), paint.a), color.a);
}
