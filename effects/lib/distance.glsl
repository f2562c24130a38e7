// description = "True signed distances to shapes, negative inside."
// names.outlines = ["circle", "square", "triangle", "hexagon", "star", "heart"]

// The distance to a circle round the origin.
float circleDistance(vec2 p, float radius) { return length(p) - radius; }

// The distance to a box round the origin, whose corners have a radius.
float boxDistance(vec2 p, vec2 halfSize, float corner) {
    corner = min(corner, min(halfSize.x, halfSize.y));
    vec2 q = abs(p) - halfSize + corner;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - corner;
}

// The distance to the line from a to b.
float segmentDistance(vec2 p, vec2 a, vec2 b) {
    vec2 run = b - a;
    return distance(p, a + run * clamp(dot(p - a, run) / max(dot(run, run), TINY), 0.0, 1.0));
}

// Mirror p into half of one of `count` arms, the first of which points up. The arm lies along x.
vec2 foldArms(vec2 p, float count) {
    vec2 q = vec2(-p.y, abs(p.x));
    float arm = TAU / count;
    q = rotate(q, -arm * floor(angleOf(q) / arm + 0.5));
    return vec2(q.x, abs(q.y));
}

vec2 ss_twiceTheAngle(vec2 line) { return vec2(line.x * line.x - line.y * line.y, 2.0 * line.x * line.y); }

// Mirror what lies past a line through the origin. A line of no length mirrors nothing.
vec2 ss_foldedAt(vec2 q, vec2 line) {
    vec2 normal = vec2(-line.y, line.x);
    return q - 2.0 * max(dot(q, normal), 0.0) * normal;
}

// foldArms for 3 to 32 arms. Five mirrors cost a software renderer half as much as one angle.
vec2 ss_foldFewArms(vec2 p, float count) {
    vec2 one = heading(PI / count), two = ss_twiceTheAngle(one);
    vec2 four = ss_twiceTheAngle(two) * step(4.5, count);
    vec2 eight = ss_twiceTheAngle(four) * step(8.5, count);
    vec2 q = ss_foldedAt(vec2(-p.y, abs(p.x)), ss_twiceTheAngle(eight) * step(16.5, count));
    return ss_foldedAt(ss_foldedAt(ss_foldedAt(ss_foldedAt(q, eight), four), two), one);
}

// The distance to a star, from a point that is folded into half of an arm.
float ss_armDistance(vec2 q, float radius, float points, float inner) {
    vec2 tip = vec2(radius, 0.0);
    vec2 valley = radius * inner * heading(PI / points), side = valley - tip;
    float d = segmentDistance(q, tip, valley);
    return side.y * (q.x - tip.x) > side.x * q.y || radius <= 0.0 ? d : -d;
}

// The distance to a star. `inner` is the radius between its points, as a share of the outer.
float starDistance(vec2 p, float radius, float points, float inner) {
    return ss_armDistance(foldArms(p, points), radius, points, inner);
}

// The distance to a regular polygon with a corner at the top.
float polygonDistance(vec2 p, float radius, float sides) {
    return starDistance(p, radius, sides, cos(PI / sides));
}

// A square on its corner, with a half disc on each upper side.
vec2 foldHeart(vec2 p) { return vec2(abs(p.x) - p.y, abs(p.x) + p.y) * sqrt(0.5); }

// The distance to a heart.
float heartDistance(vec2 p, float radius) {
    float h = 0.62 * radius;
    vec2 q = foldHeart(p - vec2(0.0, 0.15 * h));
    if (q.x > h) return distance(q, vec2(h, 0.0)) - h;
    if (q.y > h) return segmentDistance(q, vec2(-h, h), vec2(h, h));
    return -min(h - q.y, distance(q, vec2(h, -h)));
}

// Any of the named outlines, sized to look alike.
float outlineDistance(int outline, vec2 p, float radius) {
    if (outline == SQUARE) return boxDistance(p, vec2(0.88 * radius), 0.0);
    if (outline == TRIANGLE) return polygonDistance(p, 1.25 * radius, 3.0);
    if (outline == HEXAGON) return polygonDistance(p, 1.08 * radius, 6.0);
    if (outline == STAR) return starDistance(p, 1.25 * radius, 5.0, 0.48);
    if (outline == HEART) return heartDistance(p, 1.1 * radius);
    return circleDistance(p, radius);
}
