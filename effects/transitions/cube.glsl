// title = "Cube"
// description = "The two pictures are faces of a turning cube, over a polished floor."
// # Each face is a card that stands half a side from the cube's axis. The cube backs away as it
// # turns, so that its near edge stays in the frame.
// kind = "transition"
// family = "depth"
// keywords = "3d box rotate perspective"
// order = 1
// duration = 0.9
// easing = "cubic-bezier(0.55,0,0.3,1)"
// uses = ["card"]
// opaque = ["background"]
// presets."Cube up" = { direction = "up" }
// presets."Close cube" = { pull_back = 0, perspective = 0.8 }
//
// [params.pull_back]
// type = "float"
// default = 0.6
// min = 0
// max = 1
// help = "How far it backs away in the middle."

Card faceAt(vec2 side) {
    float radius = 0.5 * cardSize().x, swell = sin(PI * progress);
    // The near edge stays as deep as the frame, and `pull_back` takes it further.
    float depth = radius * sqrt(1.0 + max(swell, -1.0));
    depth += pull_back * 0.6 * cameraDistance() * swell * swell;
    return Card(vec2(radius * side.y, depth - radius * side.x), side);
}

vec4 transition(vec2 p) {
    vec2 side = heading(-0.5 * PI * progress);
    Card old = faceAt(side), next = faceAt(vec2(-side.y, side.x));
    float oldShare = between(old, p), nextShare = between(next, p), isNext = step(oldShare, nextShare);
    Card most = Card(mix(old.middle, next.middle, isNext), mix(old.side, next.side, isNext));
    Hit hit = hitOn(most, p, oldShare + nextShare);
    // A pixel on the edge between the faces also has the opposite end of the other picture.
    vec2 opposite = facing(facing(hit.at) * vec2(-1.0, 1.0));
    // A face that does not show is read far outside its picture, which costs the least.
    vec2 onOld = oldShare > 0.0 ? mix(hit.at, opposite, isNext) : vec2(1e3);
    vec2 onNext = nextShare > 0.0 ? mix(opposite, hit.at, isNext) : vec2(1e3);
    vec4 cube = oldShare * shaded(old, onOld, from(onOld, hit.dx, hit.dy));
    cube += nextShare * shaded(next, onNext, to(onNext, hit.dx, hit.dy));
    return over(cube * hit.shown, backdrop());
}
