// description = "A picture as a card in perspective, seen from in front of the frame."
// uses = ["overlap"]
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

// A card whose upright middle line lies at an x and a depth, and the heading of its foot.
struct Card {
    vec2 middle, side;
};

// Where a pixel falls on a card, the pixel's sides there, and how much of it shows between the
// card's ends: all on the card, and less in its reflection.
struct Hit {
    vec2 at, dx, dy;
    float shown;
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

// The ray from the eye through a pixel meets a card's plane at (u, v) / w. All three are linear on
// the screen, so the card's edges are exact. This gives u, how fast v grows, and w.
vec3 ss_ray(Card card, vec2 p) {
    float x = facing(p).x, eye = cameraDistance(), depth = card.middle.y + eye;
    float towardsEye = depth * card.side.x - card.middle.x * card.side.y;
    return vec3(x * depth - eye * card.middle.x, towardsEye, eye * card.side.x - x * card.side.y);
}

// The share of the pixel that lies between a card's two ends. None does if it faces away.
float between(Card card, vec2 p) {
    vec3 ray = ss_ray(card, p);
    float reach = 0.5 * cardSize().x, depth = card.middle.y + cameraDistance();
    vec2 slopes = abs(reach * card.side.y + vec2(-depth, depth)) * pixel;
    vec2 ends = clamp((reach * ray.z + vec2(ray.x, -ray.x)) / max(slopes, TINY), -0.5, 0.5);
    return max(ends.x + ends.y, 0.0) * step(0.0, ray.y);
}

// Where a pixel falls on a card, which covers this share of it from end to end.
Hit hitOn(Card card, vec2 p, float share) {
    vec3 ray = ss_ray(card, p);
    float foot = 0.5 * cardSize().y, v = facing(p).y * ray.y, near = 1.0 / max(ray.z, 1e-4);
    vec2 at = vec2(ray.x, v) * near, slope = vec2(foot * card.side.y, ray.y) * pixel;
    vec2 across = vec2(card.middle.y + cameraDistance(), 0.0) + at * card.side.y;
    float shown = pixelArea(foot * ray.z - abs(v), slope);
    // A card's reflection lies in the card's own plane, below its foot.
    if (direction == LEFT || direction == RIGHT) {
        float below = at.y - foot - 0.012, fade = falloff(below, 0.9 * foot);
        shown += reflection * pixelArea(below * ray.z, slope) * fade * fade;
        at.y = below > 0.0 ? foot - below : at.y;
    }
    near *= pixel * step(1e-6, shown * share);  // nothing that is unseen is worth many taps
    return Hit(facing(at), facing(across) * near, facing(vec2(0.0, ray.y)) * near, shown);
}

// A colour at a place on a card. The light is at the eye, so the card's far end is the darkest.
vec4 shaded(Card card, vec2 at, vec4 color) {
    float away = abs(card.side.y) * (1.0 + card.side.y * facing(at).x / cardSize().x);
    float light = 1.0 - shading * smoothstep(0.0, 1.5, away);
    return vec4(color.rgb * light * light, color.a);
}

// What lies behind the cards.
vec4 backdrop() { return background * min(from().a, to().a); }
