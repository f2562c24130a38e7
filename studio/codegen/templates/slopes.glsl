// How much x changes from this pixel to the next, across and down.
vec2 slopeOf(float x) { return vec2(dFdx(x), dFdy(x) * sign(dFdy(ss_here.y))); }
