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

#ifndef SS_STUDIO
// The slope of the blurred brightness, from a plane that is fitted to the reads round p.
// With no blur only the pixel's four corners count, which is Sobel's kernel.
vec2 ss_sobel(vec2 p, float blur) {
    float sigma = length(vec2(blur, clamp(blur, 0.2 * pixel, 0.45 * pixel)));
    float stride = max(blur, pixel), moment = 0.0;
    vec2 sum = vec2(0.0);
    for (int y = -3; y < 3; y++) {
        for (int x = -3; x < 3; x++) {
            vec2 gap = (vec2(x, y) + 0.5) * stride;
            float weight = exp(-0.5 * dot(gap, gap) / (sigma * sigma));
            sum += weight * gap * lumaOnWhite(p + gap).r;
            moment += weight * gap.x * gap.x;
        }
    }
    return sum * pixel / moment;
}
#elif defined(HAS_brightness)
// The slope of the pass `brightness`, which is blurred already.
// Four bilinear reads at the pixel's corners add up to Sobel's 3x3 kernel.
vec2 ss_sobel(vec2 p, float blur) {
    float h = 0.5 * pixel;
    float falling = brightness(p + h).r - brightness(p - h).r;
    float rising = brightness(p + vec2(h, -h)).r - brightness(p - vec2(h, -h)).r;
    return 0.5 * vec2(falling + rising, falling - rising);
}
#endif
