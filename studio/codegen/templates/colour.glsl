#if defined(SS_IN_SRGB)
vec4 ss_decoded(vec4 c) { return c; }
vec4 ss_encoded(vec4 c) { return c; }
#elif defined(SS_QUICK_CURVE)
// From sRGB values to linear light, both times alpha. This is within 2 levels of the sRGB curve.
vec4 ss_decoded(vec4 c) {
    vec3 level = abs(c.rgb);
    return vec4(c.rgb * (level + 0.05 * c.a) / max(1.5 * c.a - 0.45 * level, 1e-6), c.a);
}

// Back to sRGB values. A colour that was not mixed is as it came, however wide its gamut.
vec4 ss_encoded(vec4 c) {
    vec3 level = abs(c.rgb), bend = 0.025 * c.a + 0.225 * level;
    return vec4(sign(c.rgb) * (sqrt(bend * bend + 1.5 * level * max(c.a, 0.0)) - bend), c.a);
}

vec3 toLinear(vec3 c) { return ss_decoded(vec4(c, 1.0)).rgb; }
vec3 toSrgb(vec3 c) { return ss_encoded(vec4(c, 1.0)).rgb; }
#else
// Colours are mixed in linear light, and stay multiplied by alpha.
vec4 ss_decoded(vec4 c) { return vec4(toLinear(straight(c)) * c.a, c.a); }
vec4 ss_encoded(vec4 c) { return vec4(toSrgb(straight(c)) * c.a, c.a); }
#endif

// A colour that the app gives, as the effect takes it.
vec4 ss_paintOf(vec4 c) { return ss_decoded(vec4(c.rgb * c.a, c.a)); }

#if defined(SS_METAL) || defined(SS_IN_SRGB)
#define ss_clipped(c) (c)
#else
// No colour may be brighter than its alpha allows.
vec4 ss_clipped(vec4 c) { return vec4(min(straight(c), 1.0), 1.0) * min(c.a, 1.0); }
#endif
