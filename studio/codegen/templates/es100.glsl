int ss_remainder(int a, int b) { return a - b * int(floor((float(a) + 0.5) / float(b))); }
int ss_shifted(int a, int bits) { return a * int(exp2(float(bits)) + 0.5); }
float ss_rounded(float x) { return floor(x + 0.5); }
vec2 ss_rounded(vec2 x) { return floor(x + 0.5); }
vec3 ss_rounded(vec3 x) { return floor(x + 0.5); }
vec4 ss_rounded(vec4 x) { return floor(x + 0.5); }
bool ss_notANumber(float x) { return x != x; }
bvec4 ss_notANumber(vec4 v) { return notEqual(v, v); }
vec3 ss_choose(vec3 a, vec3 b, bvec3 s) { return vec3(s.x ? b.x : a.x, s.y ? b.y : a.y, s.z ? b.z : a.z); }
vec4 ss_choose(vec4 a, vec4 b, bvec4 s) { return vec4(ss_choose(a.xyz, b.xyz, s.xyz), s.w ? b.w : a.w); }

mat2 ss_inverted(mat2 m) {
    return mat2(m[1].y, -m[0].y, -m[1].x, m[0].x) / (m[0].x * m[1].y - m[1].x * m[0].y);
}

mat3 ss_inverted(mat3 m) {
    vec3 a = cross(m[1], m[2]), b = cross(m[2], m[0]), c = cross(m[0], m[1]);
    return mat3(a.x, b.x, c.x, a.y, b.y, c.y, a.z, b.z, c.z) / dot(m[0], a);
}
