#version 440
// Qt's own vertex shader has no GLSL ES 3.00 form, and OpenGL ES links only shaders of one version.
//     qsb -b --glsl "300 es,150,330" --hlsl 50 --msl 12 -o {{file}}.qsb {{file}}

layout(location = 0) in vec4 qt_Vertex;
layout(location = 1) in vec2 qt_MultiTexCoord0;
layout(location = 0) out vec2 qt_TexCoord0;
layout(std140, binding = 0) uniform Placing {
    mat4 qt_Matrix;
    float qt_Opacity;
} placing;

void main() {
    qt_TexCoord0 = qt_MultiTexCoord0;
    gl_Position = placing.qt_Matrix * qt_Vertex;
}
