module github.com/amble/amble

go 1.26
