/*{
  "DESCRIPTION": "A ring of the music's spectrum, whose trails stream outward.",
  "ISFVSN": "2",
  "INPUTS": [
    {"NAME": "spectrum", "TYPE": "audioFFT", "MAX": 256},
    {"NAME": "kick", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1,
     "DESCRIPTION": "Swells the ring. Right-click it to follow the bass."},
    {"NAME": "trails", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0.05, "MAX": 2,
     "DESCRIPTION": "The seconds in which a trail fades to a third."}
  ],
  "PASSES": [{"TARGET": "past", "PERSISTENT": true, "FLOAT": true}]
}*/

// Drop some music on the window, and `spectrum` hears it.
// `past` is what this shader drew for the last frame.
void main() {
    vec2 p = (gl_FragCoord.xy - 0.5 * RENDERSIZE) / RENDERSIZE.y;
    float angle = abs(atan(p.x, p.y)) / 3.1416;

    float pitch = 0.3 * angle * angle;
    float level = IMG_NORM_PIXEL(spectrum, vec2(pitch, 0.5)).r;
    float wave = 0.012 * cos(18.85 * angle + 6.2832 * TIME);
    float radius = 0.12 + 0.14 * level * level + 0.12 * kick + wave;
    float ring = 1.0 - smoothstep(0.0, 0.014, abs(length(p) - radius));
    vec3 tint = 0.6 + 0.4 * cos(3.1416 * TIME + 2.0 * angle + vec3(0, 2, 4));

    vec2 nearer = (isf_FragNormCoord - 0.5) * exp(-1.2 * TIMEDELTA) + 0.5;
    vec3 trail = IMG_NORM_PIXEL(past, nearer).rgb * exp(-TIMEDELTA / trails);
    gl_FragColor = vec4(max(trail, ring * tint), 1.0);
}
