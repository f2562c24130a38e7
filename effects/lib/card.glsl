// description = "A picture as a card in perspective, seen from in front of the frame."
//
// [params.direction]
// type = "choice"
// choices = ["left", "right", "up", "down"]
// default = "left"
// help = "The way that its near side travels."
//
// [params.perspective]
// type = "float"
// default = 0.5
// min = 0
// max = 1
// help = "From a long lens at 0 to a wide one at 1."
//
// [params.shading]
// type = "float"
// default = 0.7
// min = 0
// max = 1
// help = "How much it darkens as it turns from the light."
//
// [params.reflection]
// type = "float"
// default = 0.25
// min = 0
// max = 1
// when = { direction = ["left", "right"] }
// help = "How much of it shows in the floor."
//
// [params.background]
// type = "color"
// default = "#07080c"
// help = "What lies behind. Where either picture is clear, so is this."

// Where a pixel falls on a card, the pixel's sides there, and how much of it the card covers.
struct Hit {
    vec2 at, dx, dy;
    float covered, mirrored, light;
};

// Every direction is worked out as if it were left. This goes to that space, and back from it.
vec2 facing(vec2 p) {
    if (direction == RIGHT) return vec2(-p.x, p.y);
    if (direction == UP) return p.yx;
    return direction == DOWN ? -p.yx : p;
}

// The frame's size along the travel and across it.
vec2 cardSize() { return abs(facing(frame)); }

// How far the eye is from the frame.
float cameraDistance() { return max(frame.x, 1.0) * mix(4.0, 1.1, perspective); }

// The share of the pixel in which u / w lies within ±limit. Both are linear on the screen, so the
// edges are exact. Each is a value and its changes to the next pixel across and down.
float between(vec3 u, vec3 w, float limit) {
    vec3 low = limit * w + u, high = limit * w - u;
    return max(pixelArea(low.x, low.yz) + pixelArea(high.x, high.yz) - 1.0, 0.0);
}

// A card that is turned about its upright middle line, which lies at an x and a depth.
Hit cardAt(vec2 p, vec2 middle, float turn) {
    vec2 q = facing(p), across = facing(vec2(pixel, 0.0)), down = facing(vec2(0.0, pixel));
    vec2 side = heading(turn), size = cardSize();
    float eye = cameraDistance(), depth = middle.y + eye;
    vec3 x = vec3(q.x, across.x, down.x), y = vec3(q.y, across.y, down.y);
    // The ray from the eye through the pixel meets the card's plane at (u, v) / w.
    vec3 w = vec3(eye * side.x, 0.0, 0.0) - x * side.y;
    vec3 u = x * depth - vec3(eye * middle.x, 0.0, 0.0);
    float towardsEye = depth * side.x - middle.x * side.y;
    vec3 v = y * towardsEye;
    float within = between(u, w, 0.5 * size.x) * step(0.0, towardsEye);
    float near = 1.0 / max(w.x, 1e-4);
    vec2 at = vec2(u.x, v.x) * near;
    Hit hit = Hit(at, at, at, within * between(v, w, 0.5 * size.y), 0.0, 0.0);
    // A card's reflection lies in the card's own plane, below its foot.
    float below = at.y - 0.5 * size.y - 0.012;
    if (direction == LEFT || direction == RIGHT) {
        vec3 floorLine = v - (0.5 * size.y + 0.012) * w;
        float fade = falloff(below, 0.45 * size.y);
        hit.mirrored = reflection * within * pixelArea(floorLine.x, floorLine.yz) * fade * fade;
        hit.at.y = below > 0.0 ? 0.5 * size.y - below : at.y;
    }
    // Nothing that is unseen is worth many taps.
    near *= step(1e-6, hit.covered + hit.mirrored);
    hit.at = facing(hit.at);
    hit.dx = facing(vec2(u.y, v.y) - at * w.y) * near;
    hit.dy = facing(vec2(u.z, v.z) - at * w.z) * near;
    // The light is at the eye, so the far end of a turned card is the darkest.
    float away = abs(side.y) * (1.0 + side.y * at.x / size.x);
    hit.light = 1.0 - shading * smoothstep(0.0, 1.5, away);
    return hit;
}

// A colour on a card, with its light, its edges and its reflection.
vec4 painted(Hit hit, vec4 color) {
    color.rgb *= hit.light * hit.light;
    return color * (hit.covered + hit.mirrored);
}

// What lies behind the cards.
vec4 backdrop() { return background * min(from().a, to().a); }
