// description = "The source on another grid, averaged over each pixel where it shrinks."
// kind = "filter"
//
// [params.reads]
// type = "choice"
// choices = ["one", "four", "many"]
// default = "many"
// help = "How many bilinear reads cover a pixel."
//
// [params.apart]
// type = "vector"
// default = [0, 0]
// help = "How far each of four reads lies from the pixel's middle, in pixels."

vec4 apply(vec2 p) {
    if (reads == ONE) return source(p);
    if (reads == MANY) return source(p, ss_pixelStep(vec2(1.0, 0.0)), ss_pixelStep(vec2(0.0, 1.0)));
    vec2 falling = ss_pixelStep(apart), rising = ss_pixelStep(vec2(apart.x, -apart.y));
    return 0.25 * (source(p - falling) + source(p + rising) + source(p - rising) + source(p + falling));
}
