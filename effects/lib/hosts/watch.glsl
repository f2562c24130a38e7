// description = "For Watch: notes a value as the shader passes it. The last one counts."

const float ss_absent = -1e30;
vec4 ss_shown = vec4(ss_absent);

void ss_note(vec4 x) {
    ss_shown = mix(mix(x, vec4(1e30), isnan(x)), vec4(1e30), isinf(x));
}

#define SS_SHOWS(one, two, three, four) \
    one ss_show(one x) { ss_note(vec4(float(x), vec3(ss_absent))); return x; } \
    two ss_show(two x) { ss_note(vec4(vec2(x), vec2(ss_absent))); return x; } \
    three ss_show(three x) { ss_note(vec4(vec3(x), ss_absent)); return x; } \
    four ss_show(four x) { ss_note(vec4(x)); return x; }

SS_SHOWS(float, vec2, vec3, vec4)
SS_SHOWS(int, ivec2, ivec3, ivec4)
SS_SHOWS(uint, uvec2, uvec3, uvec4)
SS_SHOWS(bool, bvec2, bvec3, bvec4)
