// title = "Iris"
// description = "An opening in the shape of a circle, polygon, star or heart."
// kind = "wipe"
// family = "wipes"
// keywords = "star heart polygon shape"
// collection = "wipes"
// order = 2
// uses = ["distance"]
// duration = 0.9
// easing = "ease-in-out-quad"
// presets."Heart iris" = { shape = "heart", edge_width = 0 }
// presets."Camera iris" = { shape = "polygon", sides = 7, rotation = 12, edge_width = 0 }
// presets."Diamond iris" = { shape = "polygon", sides = 4, edge_width = 0 }
//
// # A pixel switches at the size at which the shape's outline would pass through it. That is
// # divided by the size that just clears the frame, so the wipe ends on time.
//
// [params.shape]
// type = "choice"
// choices = ["circle", "polygon", "star", "heart"]
// default = "star"
// help = "The outline of the opening."
//
// [params.sides]
// type = "int"
// default = 5
// min = 3
// max = 12
// when = { shape = ["polygon", "star"] }
// help = "How many sides or points."
//
// [params.inner_radius]
// type = "float"
// default = 0.5
// min = 0.2
// max = 0.9
// when = { shape = ["star"] }
// help = "The radius between the points, as a share of the outer."
//
// [params.rotation]
// type = "angle"
// default = 0
// when = { shape = ["polygon", "star", "heart"] }
// help = "How far the shape is turned, clockwise."
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// help = "Where the opening starts."
//
// [params.softness]
// default = 0
//
// [params.edge_width]
// default = 0.012

vec2 origin() { return clamp(center, -0.5 * frame, 0.5 * frame); }

// The direction of the arm of the polygon or star that is nearest to an offset from its middle.
vec2 armOf(vec2 offset) {
    float first = rotation - 0.5 * PI, arm = TAU / float(sides);
    return heading(first + arm * floor((angleOf(offset) - first) / arm + 0.5));
}

// The size at which the outline passes through a point in or beside the given arm.
float sizeAt(vec2 offset, vec2 arm) {
    if (shape == CIRCLE) return length(offset);
    if (shape == HEART) {
        vec2 q = foldHeart(rotate(offset, -rotation));
        return min(max(abs(q.x), abs(q.y)), dot(q, q) / max(2.0 * q.x, TINY));
    }
    vec2 notch = heading(PI / float(sides)), across = vec2(-notch.y, notch.x);
    vec2 q = vec2(dot(offset, arm), abs(offset.x * arm.y - offset.y * arm.x));
    q -= 2.0 * max(dot(q, across), 0.0) * across;
    vec2 valley = notch * (shape == STAR ? inner_radius : notch.x);
    return max(q.x + abs(q.y) * (1.0 - valley.x) / valley.y, length(offset));
}

float largest = 0.0;
vec2 nearestArm;

// The last point to be reached is a corner of the frame, or where a notch of the shape leaves it.
#define OWN_PREPARE
void prepare(vec2 p) {
    nearestArm = armOf(p - origin());
    for (int i = 0; i < 4; i++) {
        vec2 corner = (vec2(i % 2, i / 2) - 0.5) * frame - origin();
        largest = max(largest, sizeAt(corner, armOf(corner)));
    }
    int notches = shape == STAR ? sides : shape == HEART ? 1 : 0;
    vec2 ray = heading(rotation - 0.5 * PI + (shape == STAR ? PI / float(sides) : 0.0));
    vec2 turn = heading(TAU / float(sides));
    float perLength = shape == STAR ? 1.0 / inner_radius : sqrt(0.5);
    for (int i = 0; i < 12; i++) {
        if (i >= notches) break;
        vec2 exits = (0.5 * frame - sign(ray) * origin()) / max(abs(ray), 1e-6);
        largest = max(largest, min(exits.x, exits.y) * perLength);
        ray = vec2(ray.x * turn.x - ray.y * turn.y, dot(ray, turn.yx));
    }
}

float wipe(vec2 p) { return sizeAt(p - origin(), nearestArm) / largest; }
