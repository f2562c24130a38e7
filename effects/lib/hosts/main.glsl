out vec4 ss_color;
uniform float ss_opacity;

// Straight alpha and the sRGB curve, as files and screens take them.
vec4 ss_encode(vec4 color) {
    color = vec4(toSrgb(clamp(straight(color), 0.0, 1.0)), clamp(color.a, 0.0, 1.0));
#ifdef SS_DITHER
    // A low-discrepancy pattern, under half a level so that exact levels stay as they are.
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    color += grain * (0.86 / 255.0);
#endif
    return color;
}

#ifdef SS_CLEARANCE
// One pixel for each tile of SS_CLEARANCE pixels a side.
void main() {
    vec2 middle = (gl_FragCoord.xy * SS_CLEARANCE - 0.5 * resolution) * pixel;
    ss_color = vec4(ss_clearance(middle) / pixel);
}
#else
void main() {
    ss_color = ss_main((gl_FragCoord.xy - 0.5 * resolution) * pixel);
#ifdef SS_WATCHED
    ss_watch(ss_color);
    ss_color = mix(ss_color, vec4(0.0), isnan(ss_color));  // or a blur would spread it
#endif
#ifdef HAS_ss_below
    ss_color = over(ss_color * ss_opacity, ss_below());
#endif
#ifdef SS_ENCODE
    ss_color = ss_encode(ss_color);
#endif
#ifdef SS_WATCHED
    if (ss_probing) ss_color = vec4(ss_sawNan, ss_turns > SS_LOOP_TURNS, ss_turns, 1.0);
#endif
}
#endif
