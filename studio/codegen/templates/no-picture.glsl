vec4 {{name}}() { return vec4(0.0); }
vec4 {{name}}(vec2 p) { return vec4(0.0); }
vec4 {{name}}(vec2 p, vec2 dx, vec2 dy) { return vec4(0.0); }
