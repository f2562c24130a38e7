// title = "Mask"
// description = "A shape that limits where a layer shows, or where a modifier acts."
// kind = "filter"
// uses = ["area", "distance"]
// reach = { width = [0.5, 0], height = [0, 0.5], feather = 0.5 }
//
// [params.shape]
// type = "choice"
// choices = ["rectangle", "ellipse"]
// default = "rectangle"
// help = "Its outline."
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// help = "Where it stands."
//
// [params.width]
// type = "float"
// default = 0.8
// min = 0
// max = 20
// unit = "height"
// slider = [0, 2]
// handle = "width"
// help = "How wide it is."
//
// [params.height]
// type = "float"
// default = 0.6
// min = 0
// max = 20
// unit = "height"
// slider = [0, 2]
// handle = "height"
// help = "How high it is."
//
// [params.corner]
// type = "float"
// default = 0
// min = 0
// max = 10
// unit = "height"
// slider = [0, 0.5]
// when = { shape = ["rectangle"] }
// help = "The radius of its corners."
//
// [params.rotation]
// type = "angle"
// default = 0
// help = "How far it is turned, clockwise."
//
// [params.feather]
// type = "float"
// default = 0
// min = 0
// max = 2
// unit = "height"
// slider = [0, 0.5]
// optional = true
// help = "The width of its soft edge, half inside the outline and half outside."
//
// [params.invert]
// type = "bool"
// default = false
// help = "Keep what is outside it."
//
// [params.mode]
// type = "choice"
// choices = ["add", "subtract", "intersect"]
// default = "add"
// help = "How it joins the masks before it."

// Each step moves a point of the outline along the circle that fits the ellipse there.
float ellipseDistance(vec2 p, vec2 radii) {
    vec2 q = abs(p), bearing = vec2(sqrt(0.5));
    float foci = radii.x * radii.x - radii.y * radii.y;
    for (int i = 0; i < 4; i++) {
        vec2 middle = vec2(foci, -foci) * bearing * bearing * bearing / radii;
        vec2 outward = (q - middle) / max(distance(q, middle), TINY);
        vec2 nearest = middle + outward * distance(radii * bearing, middle);
        bearing = normalize(clamp(nearest / radii, 1e-6, 1.0));
    }
    return distance(q, radii * bearing) * sign(length(q / radii) - 1.0);
}

float areaField(vec2 p) {
    vec2 q = rotate(p - center, -rotation), radii = max(0.5 * vec2(width, height), 1e-6);
    return shape == ELLIPSE ? ellipseDistance(q, radii) : boxDistance(q, radii, corner);
}

vec4 areaPaint(vec2 p, float d, vec2 slope) { return vec4(rise(SMOOTHSTEP, -d, feather, slope)); }
float areaGap(float d) { return abs(d) - 0.5 * feather; }

// The source is what the masks before it cover.
vec4 apply(vec2 p) {
    vec4 covered = areaAverage(p, feather, 3);
    if (invert) covered = 1.0 - covered;
    if (mode == ADD) return over(covered, source());
    return source() * (mode == SUBTRACT ? 1.0 - covered : covered);
}
