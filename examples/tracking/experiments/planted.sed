# More work
s/k < 400/k < 1600/
s/return mix(300)/return mix(300) + mix(400) + mix(500)/
# Allocation
/long boxingStep/,/sum = 0/s/long sum = 0/Long sum = 0L/
s/own = matrix/own = matrix.clone()/
s/text.append(key)/text = new StringBuilder(text + key)/
# A worse data structure
s/new HashSet<>/new ArrayList<>/
/Integer> list/s/new ArrayList<>/new java.util.LinkedList<>/
s/new HashMap<>/new java.util.TreeMap<>/
# A lost inlining
s/private int notInlinedStep/@org.openjdk.jmh.annotations.CompilerControl(org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE) &/
s/operators\[0\]/operators[number \& 3]/
