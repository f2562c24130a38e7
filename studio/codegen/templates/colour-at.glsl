vec4 ss_resultAt(vec2 position) {
    ss_here = position;
    {{lines}}
    return {{finish}}(color);
}
