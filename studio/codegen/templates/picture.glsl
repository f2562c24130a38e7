vec4 {{reader}}(vec2 p) {
    vec2 uv = p / frame + 0.5;
    return {{read}};
}

vec4 {{name}}(vec2 p) { return ss_decoded({{reader}}(p)) * {{share}}; }
vec4 ss_{{name}}AtRest() { return {{reader}}(ss_p) * {{share}}; }
vec4 {{name}}(vec2 p, vec2 dx, vec2 dy) { return {{name}}(p); }
vec4 {{name}}() { return {{name}}(ss_p); }
const int ss_{{name}} = {{index}};
