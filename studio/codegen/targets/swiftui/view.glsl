#undef texture

struct ss_Layer {};
struct ss_Image {};
uniform ss_Layer ss_host_layer;
uniform ss_Image ss_host_image;
uniform float ss_host_leaving;
uniform vec4 ss_host_color;

vec4 ss_view(vec2 p) {
    {{clamp}}
    return texture(ss_host_layer, p * ss_size.y + 0.5 * ss_size);
}

bool ss_isOutside() { return ss_pastSource(ss_p) > 0.0; }

vec4 ss_stitched() {
    {{guard}}
    return ss_shade(){{cut}};
}
