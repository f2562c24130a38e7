#version 440
layout(location = 0) out vec4 result;
layout(std140, binding = 0) uniform Arguments {
    vec2 position;
    {{members}}
} arguments;
layout(binding = 1) uniform sampler2D layer;
layout(binding = 2) uniform sampler2D image;

struct Given {
    {{members}}
};
Given given;

vec4 viewAt(const vec2 uv) { return {{view}}; }

{{code}}

void main() {
    {{copies}}
    result = {{result}};
}
