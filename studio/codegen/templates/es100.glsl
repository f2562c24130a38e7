#define round(x) floor((x) + 0.5)
#define trunc(x) ss_truncated(x)

float ss_truncated(float x) { return sign(x) * floor(abs(x)); }
vec2 ss_truncated(vec2 x) { return sign(x) * floor(abs(x)); }
vec3 ss_truncated(vec3 x) { return sign(x) * floor(abs(x)); }
vec4 ss_truncated(vec4 x) { return sign(x) * floor(abs(x)); }
int ss_remainder(int a, int b) { return a - b * int(floor((float(a) + 0.5) / float(b))); }
int ss_shifted(int a, int bits) { return a * int(exp2(float(bits)) + 0.5); }
bool isnan(float x) { return x != x; }
bvec4 isnan(vec4 v) { return notEqual(v, v); }

vec2 mix(vec2 a, vec2 b, bvec2 pick) { return vec2(pick.x ? b.x : a.x, pick.y ? b.y : a.y); }
vec3 mix(vec3 a, vec3 b, bvec3 pick) { return vec3(pick.x ? b.x : a.x, pick.y ? b.y : a.y, pick.z ? b.z : a.z); }
vec4 mix(vec4 a, vec4 b, bvec4 pick) { return vec4(mix(a.xy, b.xy, pick.xy), mix(a.zw, b.zw, pick.zw)); }
