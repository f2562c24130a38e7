vec4 ss_shade() {
#ifdef HAS_to
    if (progress <= 0.0) return ss_fromAtRest();
    if (progress >= 1.0) return ss_toAtRest();
#endif
#if defined(SS_PLAIN_WIPE) && !defined(OWN_PREPARE) && !defined(JUMPING_FIELD)
    float when = areaField(ss_p);
    float gap = areaGap(when);
    // Away from the edge there is nothing to mix.
    if (gap > 20.0 * pixel) return when < ss_front() ? ss_toAtRest() : ss_fromAtRest();
#endif
    vec4 result = ss_encoded(ss_clipped(ss_main(ss_p)));
#ifdef SS_GRAIN
    // Noise of under half a level hides the bands of slow gradients.
    float grain = fract(dot(ss_position, vec2(0.7548777, 0.5698403))) - 0.5;
    return result + grain * (0.86 / 255.0) * result.a;
#endif
    return result;
}
