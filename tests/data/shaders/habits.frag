// Leans on a browser's habits: zeroed variables, reversed edges, pow of a negative, free names.
#ifdef GL_ES
precision mediump float;
#define LEVEL 0.25
#else
#define LEVEL 0.9
#endif
#define PI 3.14159
#define TURN(v) (v * rotate(u_time))

uniform vec2 u_resolution;
uniform float u_time;
struct Light { vec3 colour; float sample; };
float pixel, frame = 2.0;

mat2 rotate(float a) { return mat2(cos(a), -sin(a), sin(a), cos(a)); }
float round(float x) { return floor(x + 0.25); }
void add(out float sum, float smooth) { sum += smooth; }

void main() {
    vec2 st = gl_FragCoord.xy / u_resolution.xy, p = TURN((st - 0.5));
    float texture, filter, parts[3];
    Light light;
    for (int i = 0; i < 3; i++) texture += parts[i] + 0.1;
    add(filter, smoothstep(0.4, 0.1, length(p)));
    light.colour += vec3(filter, pow(p.x * frame, 2.0), LEVEL + pixel + light.sample);
    gl_FragColor = vec4(light.colour + texture * round(st.y * 3.0) / PI, 1.0);
}
