{{about}}
//
{{usage}}
//
// It needs Compose 1.6. {{below_33}}

package effects

{{imports}}

{{code}}
