// title = "Flip"
// description = "A card turns over, with the new picture on its back."
// # The card turns half a circle about its middle, and backs away far enough to keep its near
// # edge in the frame. Past a quarter, its back is a card that is turning in.
// kind = "transition"
// family = "depth"
// keywords = "3d card turn over perspective"
// order = 2
// poster = 0.68
// duration = 0.8
// easing = "cubic-bezier(0.55,0,0.3,1)"
// uses = ["card"]
// opaque = ["background"]
// presets."Flip up" = { direction = "up" }
// presets."Flat flip" = { perspective = 0, reflection = 0 }
//
// [params.pull_back]
// type = "float"
// default = 0.2
// min = 0
// max = 1
// help = "How far it backs away in the middle."
//
// [params.overlap]
// default = [0.5, 0.5]

vec4 transition(vec2 p) {
    float isBack = step(0.5, progress), swell = sin(PI * progress);
    float depth = (0.5 * cardSize().x + pull_back * 0.6 * cameraDistance() * swell) * swell;
    Card card = Card(vec2(0.0, depth), heading(PI * (isBack - progress)));
    float share = between(card, p);
    Hit hit = hitOn(card, p, share);
    // The side that does not show is read far outside its picture, which costs the least.
    vec4 old = from(hit.at + 2e3 * isBack, hit.dx, hit.dy);
    vec4 next = to(hit.at + 2e3 * (1.0 - isBack), hit.dx, hit.dy);
    return over(shaded(card, hit.at, mix(old, next, isBack)) * share * hit.shown, backdrop());
}
