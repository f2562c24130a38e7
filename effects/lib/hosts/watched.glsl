// description = "For Watch: draws the value that was noted, in place of the effect's result."

vec4 ss_watched(vec2 p) {
    SS_ENTRY(p);
#ifdef SS_SAMPLES_AREA
    areaField(p);  // so that the last call is for the middle of the pixel
#endif
    return ss_shown;
}

#undef SS_ENTRY
#define SS_ENTRY ss_watched
