// description = "The brightness of a filter's source, for a pass to draw."

#ifdef SS_STUDIO
// The brightness of this pixel, laid over white.
vec4 lumaOnWhite(vec2 p) { return vec4(luma(over(source(), vec4(1.0)))); }
#else
vec4 lumaOnWhite(vec2 p) {
    vec4 color = ss_readSource(p);
    return vec4(dot(color.rgb + 1.0 - color.a, vec3(0.299, 0.587, 0.114)));
}
#endif
