vec4 {{name}}(vec2 uv) {
    vec2 p = (uv - 0.5) * frame;
    return {{read}};
}
