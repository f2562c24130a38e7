// description = "A page that leaves the frame, or lands in it when there is no old picture."
//
// [params.lands]
// type = "bool"
// default = true
// label = "Land if alone"
// help = "With no old picture to take away, the new one is the page, and it lands."
//
// [params.from_nothing]
// type = "bool"
// default = false
// fixed = true
// help = "The studio sets this when there is no old picture."

// Whether the new picture is the page, since there is no old one.
bool isLanding() { return lands && from_nothing; }

// From 0 while the page lies flat to 1 when it is gone.
float turned() { return isLanding() ? 1.0 - progress : progress; }

// The picture on the page.
vec4 page(vec2 p) { return isLanding() ? to(p) : from(p); }

// The same, averaged over a footprint with these sides.
vec4 page(vec2 p, vec2 dx, vec2 dy) { return isLanding() ? to(p, dx, dy) : from(p, dx, dy); }

// What lies under the page.
vec4 underPage() { return isLanding() ? vec4(0.0) : to(); }
