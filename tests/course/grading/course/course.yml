format: 1
assignments:
  - name: quiz
    title: "Quiz 1: arithmetic"
    exercises: { add: 4, times: 3, double: 3 }
  - name: open-quiz
    exercises: { add: 4, times: 3, double: 3 }
    released: true
  - name: other
    exercises: [three-point-fit]
