/*{
    "CREDIT": "by B. Tester",
    "CATEGORIES": ["Blur"],
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "cell", "TYPE": "float", "DEFAULT": 4, "MIN": 0, "MAX": 16}
    ],
    "IMPORTED": {"stamp": {"PATH": "pictures/stamp.png"}},
    "PASSES": [
        {"TARGET": "small", "WIDTH": "floor($WIDTH / $cell)", "HEIGHT": "max(floor($HEIGHT / 5.0), 1.0)"},
        {"TARGET": "turned"},
        {}
    ]
}*/

void main() {
    vec2 uv = isf_FragNormCoord;
    if (PASSINDEX == 0) gl_FragColor = IMG_THIS_NORM_PIXEL(inputImage);
    else if (PASSINDEX == 1) gl_FragColor = IMG_NORM_PIXEL(small, uv * uv).gbra;
    else {
        vec2 inStamp = gl_FragCoord.xy / (3.0 * IMG_SIZE(stamp));
        vec4 stamped = IMG_NORM_PIXEL(stamp, inStamp);
        gl_FragColor = max(inStamp.x, inStamp.y) < 1.0 ? stamped : IMG_THIS_PIXEL(turned);
    }
}
