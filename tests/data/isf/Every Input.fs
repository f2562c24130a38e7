/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Bands, a disc and a stripe, one for each kind of input.",
    "CREDIT": "by A. Tester",
    "CATEGORIES": ["Patterns", "Tests"],
    "INPUTS": [
        {"NAME": "time", "TYPE": "float", "LABEL": "Bands", "DEFAULT": 3, "MIN": 1, "MAX": 9},
        {"NAME": "smooth", "TYPE": "bool", "DEFAULT": 1.0},
        {"NAME": "flash", "TYPE": "event"},
        {"NAME": "mode", "TYPE": "long", "VALUES": [4, 0, 7], "LABELS": ["RGB", "2×2", "A + B"], "DEFAULT": 7},
        {"NAME": "tint", "TYPE": "color", "DEFAULT": [1, 0.4, 0.2, 0.6]},
        {"NAME": "centre", "TYPE": "point2D", "MIN": [0, 0], "MAX": [1, 1], "DEFAULT": [0.3, 0.8]}
    ]
}*/

float sign(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }

void main() {
    vec2 uv = isf_FragNormCoord;
    float wave = sin(uv.x * time * 6.2832 + TIME) * sign(sign(uv - 0.5, vec2(1.0, 0.37)));
    float band = smooth ? smoothstep(0.5, -0.5, wave) : step(0.0, wave);
    vec4 color = vec4(band, float(mode) / 8.0, flash ? 1.0 : gl_FragCoord.y / RENDERSIZE.y, 1.0);
    gl_FragColor = mix(tint, color, smoothstep(0.15, 0.2, distance(uv, centre)));
}
