// The plus above adds Common and Buffer A to D.
// The buttons below choose what each channel reads.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (fragCoord - 0.5 * iResolution.xy) / iResolution.y;
    float turn = 3.1416 * iTime;
    float d = distance(p, 0.25 * vec2(cos(turn), sin(turn))) - 0.1;
    float disc = clamp(0.5 - d * iResolution.y, 0.0, 1.0);
    vec3 light = vec3(0.13, 0.18, 0.91) * disc;
    fragColor = vec4(pow(light, vec3(1.0 / 2.2)), 1.0);
}
