// A ray marcher in the terse style of Shadertoy. Größe: ½
#define R iResolution.xy
float map(vec3 p) { return length(mod(p, 2.) - 1.) - .4; }
void mainImage(out vec4 O, vec2 U) {
    vec3 d = normalize(vec3((U - iMouse.xy) / R.y, 1)), p;
    p.z += iTime;
    for (float i, s; i++ < 24.; O += .02 / (1. + 9. * s) * vec4(1.6, 1, .5 + U.y / R.y, 0))
        p += d * (s = abs(map(p)));
    O.b += float(iFrame % 7) / 30.;
}
