// description = "Colour. Inside a shader it is in linear light and premultiplied by alpha."
// names.spaces = ["linear", "srgb", "oklab"]

#ifndef SS_QUICK_CURVE
// Linear light as sRGB values.
vec3 toSrgb(vec3 c) {
    vec3 curved = 1.055 * pow(max(c, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, 12.92 * c, lessThanEqual(c, vec3(0.0031308)));
}

// sRGB values as linear light.
vec3 toLinear(vec3 c) {
    vec3 curved = pow((max(c, 0.04045) + 0.055) / 1.055, vec3(2.4));
    return mix(curved, c / 12.92, lessThanEqual(c, vec3(0.04045)));
}
#endif

#if defined(SS_DEEP) || !defined(SS_STUDIO)
#define ss_curved toSrgb
#else
// A fit that is within a hundredth of an 8-bit level, and takes half the time of pow.
vec3 ss_curved(vec3 c) {
    vec3 t = sqrt(sqrt(c));
    vec3 fit = (((0.0813102 * t - 0.3354378) * t + 1.1226112) * t + 0.1961674) * t - 0.0646163;
    return mix(fit, 12.92 * c, lessThanEqual(c, vec3(0.0031308)));
}
#endif

// A colour as it was before it was multiplied by its alpha.
vec3 straight(vec4 c) { return c.rgb / max(c.a, 1e-6); }

// One colour laid over another.
vec4 over(vec4 top, vec4 bottom) { return top + bottom * (1.0 - top.a); }

// Brightness as video measures it, on sRGB values.
float luma(vec4 c) { return dot(toSrgb(straight(c)), vec3(0.299, 0.587, 0.114)); }

// Shine light on a colour. Strong light saturates towards white, as on film.
vec4 lit(vec4 c, vec3 light) {
    vec3 exposed = 1.0 - exp(-light);
    vec4 glow = vec4(exposed, max(exposed.r, max(exposed.g, exposed.b)));
    return c + glow - c * glow;
}

// Oklab is linear in the cube roots of these cone responses, so mixing the roots is enough.
const mat3 ss_cones = mat3(
    0.4122214708, 0.2119034982, 0.0883024619,
    0.5363325363, 0.6806995451, 0.2817188376,
    0.0514459929, 0.1073969566, 0.6299787005);

vec3 ss_intoSpace(int space, vec3 c) {
    return space == SRGB ? toSrgb(c) : pow(max(ss_cones * c, TINY), vec3(1.0 / 3.0));
}

// mix, in a colour space: LINEAR, SRGB or OKLAB.
vec4 mixIn(int space, vec4 a, vec4 b, float amount) {
    vec4 plain = mix(a, b, amount);
#ifdef SS_IN_SRGB
    if (space == SRGB) return plain;
#endif
    if (space == LINEAR) return plain;
    float share = b.a * amount / max(plain.a, TINY);
    vec3 c = mix(ss_intoSpace(space, straight(a)), ss_intoSpace(space, straight(b)), share);
    c = space == SRGB ? toLinear(c) : clamp(inverse(ss_cones) * (c * c * c), 0.0, 1.0);
    return vec4(c, 1.0) * plain.a;
}
