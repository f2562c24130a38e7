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

Hit faceAt(vec2 p, float turn) {
    float radius = 0.5 * cardSize().x, swell = sin(PI * progress);
    // The near edge stays as deep as the frame, and `pull_back` takes it further.
    float depth = radius * sqrt(2.0) * cos(0.5 * PI * (progress - 0.5));
    depth += pull_back * 0.6 * cameraDistance() * swell * swell;
    return cardAt(p, vec2(radius * sin(turn), depth - radius * cos(turn)), turn);
}

vec4 transition(vec2 p) {
    Hit old = faceAt(p, -0.5 * PI * progress), next = faceAt(p, 0.5 * PI * (1.0 - progress));
    vec4 cube = painted(old, from(old.at, old.dx, old.dy)) + painted(next, to(next.at, next.dx, next.dy));
    return over(cube / max(cube.a, 1.0), backdrop());
}
