// What a shader in the form of gl-transitions is given, for the editor's help.

uniform float progress;  // From 0 to 1 over the transition.
uniform float ratio;  // The frame's width over its height.
vec4 getFromColor(vec2 uv);  // The old picture, at a place from 0 to 1 from the bottom left.
vec4 getToColor(vec2 uv);  // The new picture, at a place from 0 to 1 from the bottom left.
