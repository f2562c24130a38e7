// As cubic-bezier() in CSS.
float cubicBezier(vec4 handles, float x) {
    float s = 0.5, stride = 0.25;
    vec2 point;
    for (int i = 0; i < 20; i++) {
        point = s * (3.0 * (1.0 - s) * mix(handles.xy, handles.zw, s) + s * s);
        s += point.x < x ? stride : -stride;
        stride *= 0.5;
    }
    return x > 0.0 ? point.y : 0.0;
}
