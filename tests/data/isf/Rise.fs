/*{
    "CATEGORIES": ["Wipe"],
    "INPUTS": [
        {"NAME": "startImage", "TYPE": "image"},
        {"NAME": "endImage", "TYPE": "image"},
        {"NAME": "progress", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1}
    ]
}*/

void main() {
    vec2 uv = isf_FragNormCoord, lift = vec2(0.0, 1.0 - progress);
    vec4 rising = IMG_NORM_PIXEL(endImage, uv + lift);
    gl_FragColor = mix(rising, IMG_THIS_PIXEL(startImage), smoothstep(0.0, 0.1, uv.y - 1.1 * progress + 0.1));
}
