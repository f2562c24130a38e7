#version 440
{{about}}
//     qsb --glsl "300 es,150,330" --hlsl 50 --msl 12 -o {{file}}.qsb {{file}}

layout(location = 0) in vec2 qt_TexCoord0;
layout(location = 0) out vec4 fragColor;
layout(std140, binding = 0) uniform Values {
    mat4 qt_Matrix;
    float qt_Opacity;
    vec2 viewport;
    {{uniforms}}
};
{{samplers}}

{{code}}

void main() { fragColor = shade(qt_TexCoord0 * viewport, viewport) * qt_Opacity; }
