// The plus above adds Common and Buffer A to D.
// The buttons below choose what each channel reads.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (fragCoord - 0.5 * iResolution.xy) / iResolution.y;
    float turn = 3.1416 * iTime;
    float d = distance(p, 0.25 * vec2(cos(turn), sin(turn))) - 0.1;
    float disc = 1.0 - smoothstep(-1.0, 1.0, d * iResolution.y);
    fragColor = vec4(vec3(0.4, 0.46, 0.96) * disc, 1.0);
}
