// What a WebGL shader is given, for the editor's help.

vec4 gl_FragColor;  // The colour that this pixel gets.
vec4 texture2D(sampler2D picture, vec2 uv);  // A picture's colour at a place from 0 to 1.
