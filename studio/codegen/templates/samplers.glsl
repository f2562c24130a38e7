// Pictures go by number, since not every target has them as samplers.
vec4 ss_lookUp(int picture, vec2 uv) {
    vec2 p = (uv - 0.5) * frame;
    {{cases}}
    return vec4(0.0);
}

vec4 ss_lookUp(int picture, vec2 uv, float level) { return ss_lookUp(picture, uv); }

vec4 ss_fetch(int picture, ivec2 at, int level) {
    return ss_lookUp(picture, (vec2(at) + 0.5) / ss_frameSize);
}

ivec2 ss_sizeOf(int picture, int level) { return ivec2(ss_frameSize); }
