#ifdef SS_IN_SRGB
vec4 ss_paintOf(vec4 c) { return vec4(c.rgb * c.a, c.a); }
vec4 ss_decoded(vec4 c) { return c; }
vec4 ss_encoded(vec4 c) { return c; }
#else
// From sRGB values and alpha to linear light times alpha, which the effect works in.
vec4 ss_paintOf(vec4 c) { return vec4(toLinear(c.rgb) * c.a, c.a); }

// Colours are mixed in linear light, and stay multiplied by alpha.
vec4 ss_decoded(vec4 c) { return vec4(toLinear(straight(c)) * c.a, c.a); }

#ifdef SS_METAL
// Nothing is clamped, so that wide colour stays wide.
vec4 ss_encoded(vec4 c) { return vec4(toSrgb(straight(c)) * c.a, c.a); }
#else
vec4 ss_encoded(vec4 c) { return vec4(toSrgb(min(straight(c), 1.0)), 1.0) * min(c.a, 1.0); }
#endif
#endif
