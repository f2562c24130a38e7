// description = "The source on another grid, averaged over each pixel where it shrinks."
// kind = "filter"

vec4 apply(vec2 p) { return source(p, ss_pixelStep(vec2(1.0, 0.0)), ss_pixelStep(vec2(0.0, 1.0))); }
