vec3 look(sampler2D channel, vec2 uv) { return texture(channel, uv).rgb; }
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    vec3 over = texelFetch(iChannel1, ivec2(fragCoord), 0).rgb;
    fragColor = vec4(mix(look(iChannel0, uv + vec2(0.3 * iTime, 0.0)), over, uv.y), 0.2);
}
