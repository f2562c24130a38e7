// What a shader in the Interactive Shader Format is given, for the editor's help.

uniform vec2 RENDERSIZE;  // The size of this pass in pixels.
uniform float TIME;  // Seconds since the layer began.
uniform float TIMEDELTA;  // The length of one frame, in seconds.
uniform int FRAMEINDEX;  // The number of this frame, from 0.
uniform int PASSINDEX;  // The number of the pass that is being drawn, from 0.
uniform vec4 DATE;  // Year, month, day and seconds. The date is fixed.
vec2 isf_FragNormCoord;  // This pixel's place, from 0 to 1 from the bottom left.
vec4 gl_FragColor;  // The colour that this pixel gets, with straight alpha.
vec4 gl_Position;  // In a vertex shader: where this corner goes.
vec4 IMG_THIS_PIXEL(sampler2D picture);  // A picture's colour at this pixel.
vec4 IMG_THIS_NORM_PIXEL(sampler2D picture);  // A picture's colour at this pixel's place.
vec4 IMG_PIXEL(sampler2D picture, vec2 pixel);  // A picture's colour at a place in pixels.
vec4 IMG_NORM_PIXEL(sampler2D picture, vec2 uv);  // A picture's colour at a place from 0 to 1.
vec2 IMG_SIZE(sampler2D picture);  // A picture's size in pixels.
void isf_vertShaderInit();  // In a vertex shader: places the corner as usual. Call it first.
