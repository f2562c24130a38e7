#version 300 es
precision highp float;
precision highp int;
uniform vec2 viewport;
{{uniforms}}
out vec4 fragColor;

{{code}}

void main() { fragColor = shade(vec2(gl_FragCoord.x, viewport.y - gl_FragCoord.y), viewport); }
