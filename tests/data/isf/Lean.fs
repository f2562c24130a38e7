/*{
    "CATEGORIES": ["Geometry"],
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "lean", "TYPE": "float", "DEFAULT": 0.4, "MIN": 0, "MAX": 1}
    ]
}*/

#if __VERSION__ <= 120
varying vec2 taps[2];
#else
in vec2 taps[2];
#endif

void main() {
    gl_FragColor = vec4(IMG_NORM_PIXEL(inputImage, taps[0]).rg, IMG_NORM_PIXEL(inputImage, taps[1]).b, 1.0);
}
