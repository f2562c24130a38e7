// A circle from a tutorial, with its edge mended.
precision mediump float;
uniform vec2 u_resolution;
uniform bool mended; // = false
uniform bool smoother; // = false
uniform float pixels; // = 1.5 the width of the edge

void main() {
    vec2 p = (gl_FragCoord.xy - 0.5 * u_resolution) / u_resolution.y;
    float d = 0.35 - length(p);
    float t = clamp(d / (pixels * fwidth(d)) + 0.5, 0.0, 1.0);
    float soft = smoother ? t * t * t * (t * (6.0 * t - 15.0) + 10.0) : t * t * (3.0 - 2.0 * t);
    gl_FragColor = vec4(mended ? soft : step(0.0, d));
}
