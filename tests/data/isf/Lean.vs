varying vec2 taps[2];

void main() {
    isf_vertShaderInit();
    taps[0] = isf_FragNormCoord;
    taps[1] = isf_FragNormCoord + vec2(6.0, 3.0) / RENDERSIZE;
    gl_Position.w = 1.5 + lean * gl_Position.y;
}
