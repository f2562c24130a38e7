#undef texture

struct ss_Layer {};
struct ss_Image {};
uniform ss_Layer ss_host_layer;
uniform ss_Image ss_host_image;
uniform float ss_host_leaving;

vec4 ss_view(vec2 p) { return texture(ss_host_layer, p); }

vec2 ss_stitched() {
#ifdef HAS_to
    if (progress <= 0.0) return ss_position;
    // Nothing is this far away.
    if (progress >= 1.0) return -4.0 * ss_size;
#endif
    return distort(ss_p) * ss_size.y + 0.5 * ss_size;
}
