/*{
    "CATEGORIES": ["Blur"],
    "INPUTS": [{"NAME": "inputImage", "TYPE": "image"}],
    "PERSISTENT_BUFFERS": ["trail"],
    "PASSES": [{"TARGET": "trail"}]
}*/

void main() {
    vec2 across = vec2(2.0 * float(FRAMEINDEX), 0.0), up = vec2(0.0, 3.0);
    vec4 fresh = IMG_PIXEL(inputImage, gl_FragCoord.xy + across);
    vec4 old = IMG_NORM_PIXEL(trail, vv_FragNormCoord - up / RENDERSIZE);
    gl_FragColor = vec4(mix(fresh.rgb, old.rgb, 0.7), 1.0);
}
