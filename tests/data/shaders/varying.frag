#version 300 es
precision highp float;
in vec2 vUv;
uniform sampler2D uTexture;
uniform float uTime, uStrength /* = 0.03 */;
layout(location = 0) out vec4 color;

void main() {
    color = texture(uTexture, vUv + uStrength * vec2(sin(9.0 * vUv.y + uTime), 0.0));
    color.r += 40.0 * dFdy(vUv.y * vUv.y);
}
