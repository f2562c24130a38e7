uniform vec2 ss_position;
uniform vec2 ss_size;
#ifdef SS_METAL
uniform float ss_host_scale;
#define SS_SCALE ss_host_scale
#else
#define SS_SCALE 1.0
#endif

float ss_spacing = 1.0 / SS_SCALE;  // from one pixel's position to the next
vec2 resolution = ss_size * SS_SCALE;
vec2 frame = ss_size / ss_size.y;  // in heights
float pixel = 1.0 / (ss_size.y * SS_SCALE);  // in heights
vec2 ss_p = (ss_position - 0.5 * ss_size) / ss_size.y;  // in heights from the centre, y down

#define gl_FragCoord vec4(ss_position * SS_SCALE, 0.5, 1.0)

#ifdef SS_MAY_FLIP
#define dFdy(x) (dFdy(x) * sign(dFdy(ss_position.y)))
#endif

#ifdef SS_IN_BLOCKS
// The way to the other pixels of this one's 2 by 2 block, across which a GPU takes derivatives.
vec2 ss_inward(vec2 p) { return 1.0 - 4.0 * fract(0.5 * floor((p + 0.5 * frame) / pixel)); }
#endif
