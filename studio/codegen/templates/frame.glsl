vec2 ss_frameSize;  // in pixels
vec2 ss_here;  // this pixel, from the top left
vec2 frame;  // in heights. A position p is in heights from the centre, with y down.
float pixel;  // the side of one pixel, in heights
