namespace {{space}} {

{{helpers}}

}

[[ stitchable ]] {{signature}}
) {
    using namespace {{space}};
    {{guard}}
{{body}}
}
